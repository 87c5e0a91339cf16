"""What has been proved about a deal, and what that says of the moves made."""
