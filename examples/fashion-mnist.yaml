# Fashion-MNIST on two CPU pods that average their weights every 10 steps.
#
#   apt-get install dataset-fashion-mnist
#   oarlock run examples/fashion-mnist.yaml
#
# A remote platform is sent the folder first. For a copy that is in S3, add --set dataset=s3://BUCKET/PREFIX.
name: fashion-mnist
model: {name: convnet, args: {width: 16}}
dataset: /usr/share/datasets/fashion-mnist
gpus: 0
nodes: 2
syncInterval: 10
epochs: 2
