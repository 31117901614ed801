"""Where the time and the points went in a finished round of Abroasta."""
