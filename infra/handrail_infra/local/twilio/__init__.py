"""A simulated Twilio that keeps the real one's rules, and customers to play against it."""
