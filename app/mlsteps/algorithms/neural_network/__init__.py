"""A multilayer perceptron, trained by backpropagation."""
