silhouette = walk = attention = charge = None
