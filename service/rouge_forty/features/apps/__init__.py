"""Apps: sites and chat bots that have users of their own."""
