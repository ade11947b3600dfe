"""The timeline: the transport, and the track that the plots line up with."""
