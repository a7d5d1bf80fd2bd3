# Caffe's cifar10_quick with its published settings, which give 75.3% there. Caffe also doubles the rate of the biases,
# and subtracts a mean for each pixel where this subtracts one for each channel.
#
#   oarlock dataset fetch cifar10 examples/cifar10
#   oarlock run examples/cifar10-quick.yaml
name: cifar10-quick
model: cifar10_quick
dataset: cifar10
augment: none
steps: 5000
batchSize: 100
optimizer: {lr: 0.001, momentum: 0.9, weightDecay: 0.004}
schedule: {name: step, warmup: 0, milestones: [4000], factor: 0.1}
evaluate: {every: 500}
precision: fp32
