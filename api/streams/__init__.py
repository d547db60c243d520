"""Server-Sent Events and long polls."""
