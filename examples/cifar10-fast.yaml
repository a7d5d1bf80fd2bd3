# CIFAR-10 to 75% in about two minutes, on two CPU cores.
#
#   oarlock dataset fetch cifar10 examples/cifar10
#   oarlock run examples/cifar10-fast.yaml
name: cifar10-fast
model: {name: convnet, args: {width: 16}}
dataset: cifar10
augment: none
gpus: 0
epochs: 3
batchSize: 64
optimizer: {name: adamw, lr: 0.01, weightDecay: 0.05}
schedule: {name: linear, warmup: 20%}
evaluate: {every: 3 epochs}
