# MNIST with AdamW.
#
#   oarlock dataset fetch mnist examples/mnist
#   oarlock run examples/mnist.yaml
name: mnist
model: {name: convnet, args: {width: 16}}
dataset: mnist
epochs: 2
optimizer: {name: adamw, lr: 0.003}
