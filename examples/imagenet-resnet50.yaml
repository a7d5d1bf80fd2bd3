# ResNet-50 on ImageNet's tar shards, on 2 nodes of 8 GPUs with an ordinary network between them. The rate, warm-up and
# drops are those of Goyal et al. (2017) for this batch size. It has not been run at this size.
#
#   oarlock submit examples/imagenet-resnet50.yaml --set dataset.uri=s3://BUCKET/imagenet
name: imagenet-resnet50
model: {name: torchvision/resnet50, args: {zero_init_residual: true}}
dataset: {uri: s3://data/imagenet, imageSize: 224}
augment: {crop: resized, minArea: 0.08, flip: true}
gpus: 16
nodes: 2
resources: {cpu: 64, memory: 200Gi, cache: 400Gi}
syncInterval: auto
sync: {withinPod: true}
epochs: 90
batchSize: 2048
optimizer: {lr: 0.8, nesterov: true, weightDecay: 0.0001}
schedule: {name: step, warmup: 5 epochs, milestones: [30 epochs, 60 epochs, 80 epochs]}
checkpoint: {every: 1 epoch, keepLast: 3, keepBest: 1}
