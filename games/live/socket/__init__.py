"""What the consumer needs: who may connect, what they send, and which sockets are open."""
