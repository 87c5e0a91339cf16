"""Spider, in one, two or four suits."""
