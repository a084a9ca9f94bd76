"""All that talks to Discord: taking interactions in, answering them, and delivering stored messages."""
