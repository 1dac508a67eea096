"""Results from Bridgemates: by following a .bws file, or through the Data Connector."""
