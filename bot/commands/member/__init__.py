"""What each member chooses for themself, and erasing what is known of them."""
