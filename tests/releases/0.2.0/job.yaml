name: kept
project: vision
labels: {release: "0.2.0"}
model: {name: mlp, args: {hidden: [4]}}
dataset: s3://release-0.2.0/images.tar.gz
gpus: 0
ranks: 2
syncInterval: 5
steps: 1000000
batchSize: 8
optimizer: {name: adamw, lr: 1e-3}
schedule: {name: constant, warmup: 0}
evaluate: {every: 1000}
