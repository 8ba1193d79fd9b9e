"""What every other folder shares: errors, file handling and the layout of observations."""
