# CIFAR-10 with the defaults: one GPU if there is one, else the CPU.
#
#   oarlock dataset fetch cifar10 examples/cifar10
#   oarlock run examples/cifar10.yaml
name: cifar10
model: convnet
dataset: cifar10
epochs: 10
