"""/learn: a course for each kind of puzzle that declares one."""
