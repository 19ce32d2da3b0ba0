"""Communication with devices over USB, and installation of files on their drives."""
