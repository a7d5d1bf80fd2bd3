# shellcheck shell=bash
# Starting, entering and stopping the project's own cluster. What runs inside it is in ./node.

export KUBECONFIG=$STATE/kubeconfig
OTHER_WAY="Or set OARLOCK_TEST_KUBECONFIG to the kubeconfig of a cluster that you have (see docs/cluster.md)."

prepare() {
  [ "$(uname -s)" = Linux ] || unavailable "the test cluster needs Linux. $OTHER_WAY"
  [ "$(id -u)" = 0 ] || unavailable "the test cluster needs root: run this with sudo. $OTHER_WAY"
  have apt-get || unavailable "the test cluster installs its programs with apt, so it needs Debian. $OTHER_WAY"
  install_debian_packages iproute2 procps util-linux
  if ! kernel_hosts_containers; then
    CI=false unavailable "this kernel, or the container around this shell, gives no namespaces, bridges," \
      "overlay mounts or writable cgroups. Use a virtual machine. $OTHER_WAY"
  fi
  install_debian_packages buildah catatonit conntrack containernetworking-plugins dataset-fashion-mnist iptables \
    mmdebstrap openssl
  # Debian's packages of these would displace the ones that Docker installs.
  have containerd || install_debian_packages containerd
  have runc || install_debian_packages runc
  have etcd || install_debian_packages etcd-server
  local tool
  for tool in kubernetes helm postgres seaweedfs; do
    "$ROOT/scripts/tool" $tool >/dev/null || unavailable "$tool is missing: install micromamba. $OTHER_WAY"
  done
  mkdir -p "$CACHE"
}

kernel_hosts_containers() {
  { [ -w /sys/fs/cgroup/cgroup.procs ] || [ -w /sys/fs/cgroup/memory/cgroup.procs ]; } &&
    unshare --net --mount --pid --fork --mount-proc sh -ec '
      ip link add probe type bridge
      ip link add left type veth peer name right
      mount -t tmpfs probe /run
      mkdir /run/a /run/b /run/c
      mount -t overlay -o lowerdir=/run/a:/run/b probe /run/c' 2>/dev/null
}

# A pid with its start time and the boot's id, which no later process can share.
identity() { echo "$1 $(cut -d' ' -f22 "/proc/$1/stat" 2>/dev/null) $(cat /proc/sys/kernel/random/boot_id)"; }

# Print the pid of the node's first process; fail if the cluster is down.
node_pid() {
  local recorded
  recorded=$(cat "$STATE/launcher" 2>/dev/null) && [ "$recorded" = "$(identity "${recorded%% *}")" ] &&
    pgrep --parent "${recorded%% *}"
}

require_cluster() { node_pid >/dev/null || die "the cluster is not up: run \`scripts/cluster up\`."; }

refuse_second_cluster() {
  ! node_pid >/dev/null ||
    die "the cluster is already up: use it with \`scripts/cluster exec\`, or run \`scripts/cluster down\`."
}

cluster_exec() {
  require_cluster
  PATH=$("$ROOT/scripts/tool" helm):$("$ROOT/scripts/tool" kubernetes):$PATH
  # No proxy can be reached from the cluster's network.
  unset http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY
  export KUBECACHEDIR=$STATE/kubectl-cache
  exec nsenter --target "$(node_pid)" --net "$@"
}

node_ctr() { ctr --address "/proc/$(node_pid)/root/run/containerd/containerd.sock" --namespace k8s.io "$@"; }

cluster_up() {
  cluster_down
  say "starting Kubernetes"
  mkdir -p -m 700 "$STATE"
  mkdir "$STATE/log"
  make_cgroups
  setsid env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    unshare --net --mount --pid --uts --fork --kill-child --mount-proc \
    "$ROOT/scripts/cluster.d/node" "$STATE" "$("$ROOT/scripts/tool" kubernetes)" "/$NAME" \
    </dev/null >"$STATE/log/node.log" 2>&1 &
  local launcher=$! deadline=$((SECONDS + 180))
  disown
  identity $launcher >"$STATE/launcher"
  until [ -e "$STATE/ready" ]; do
    if [ ! -d /proc/$launcher ] || [ $SECONDS -gt $deadline ]; then
      tail -n 8 "$STATE"/log/*.log >&2
      die "Kubernetes did not start; the ends of its logs are above."
    fi
    sleep 0.2
  done
  load_pause_image
  say "Kubernetes is up; its logs are in $STATE/log"
}

cluster_down() {
  local pid deadline=$((SECONDS + 60))
  if pid=$(node_pid); then
    # When the first process of a PID namespace dies, the kernel ends the others, and their mounts and links go too.
    kill -KILL "$pid"
    while node_pid >/dev/null; do
      [ $SECONDS -le $deadline ] || die "process $pid, the node, has not ended."
      sleep 0.2
    done
    say "Kubernetes is down"
  fi
  [ -d "$STATE" ] || return 0
  local hierarchy
  for hierarchy in $(cgroup_hierarchies); do
    [ ! -d "$hierarchy/$NAME" ] || find "$hierarchy/$NAME" -depth -type d -delete || true
  done
  rm -rf --one-file-system "$STATE"
}

cgroup_hierarchies() { findmnt --raw --noheadings --types cgroup,cgroup2 --output TARGET | grep ^/sys/fs/cgroup; }

# A kubelet deletes the pods' cgroups that it does not know, so this one gets a subtree to itself.
make_cgroups() {
  local hierarchy controller setting
  for hierarchy in $(cgroup_hierarchies); do
    mkdir -p "$hierarchy/$NAME"
    if [ -e "$hierarchy/cpuset.cpus" ] && [ ! -e "$hierarchy/cgroup.controllers" ]; then
      # Under cgroup v1 a new cpuset is empty.
      for setting in cpuset.cpus cpuset.mems; do cat "$hierarchy/$setting" >"$hierarchy/$NAME/$setting"; done
    fi
  done
  if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
    for controller in cpu cpuset hugetlb memory pids; do
      grep -qw $controller /sys/fs/cgroup/cgroup.controllers || continue
      echo "+$controller" >/sys/fs/cgroup/cgroup.subtree_control ||
        die "cannot hand the $controller controller to child cgroups. Use a virtual machine. $OTHER_WAY"
    done
  fi
}
