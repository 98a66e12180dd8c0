"""The widgets that show why the model said each token."""
