"""What the components send to each other and keep in storage."""
