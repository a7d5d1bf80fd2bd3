apiVersion: v2
name: oarlock
description: Runs PyTorch training jobs on Kubernetes
type: application
kubeVersion: ">=1.30.0-0"
version: 0.2.0
appVersion: "0.2.0"
