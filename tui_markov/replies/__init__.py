"""Turn steps into replies: continuations, answers and new sentences, and each token's facts."""
