services:
  tekateki:
    build: .
    command: ["tekateki", "run", "--wait-on-error"]
    env_file: .env
    environment:
      # On the volume, whatever .env says.
      DATABASE_PATH: /data/tekateki.db
    volumes:
      - data:/data
    init: true
    # Each worker stops a job at 1 GB. This keeps the host safe if several do so at once.
    mem_limit: 3g
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
