# shellcheck shell=bash
# The nodes of the project's own cluster, from outside. Node 0 runs the control plane, and has the switch that the
# others' cables are plugged into. What runs inside a node is in ./node.

node_folder() { echo "$STATE/nodes/$1"; }

# Print the number of each node that was started and not removed.
all_nodes() { [ ! -d "$STATE/nodes" ] || ls "$STATE/nodes"; }

# A pid with its start time and the boot's id, which no later process can share.
identity() { echo "$1 $(cut -d' ' -f22 "/proc/$1/stat" 2>/dev/null) $(cat /proc/sys/kernel/random/boot_id)"; }

# Print the pid of a node's launcher; fail if the node is off.
launcher_pid() {
  local recorded
  recorded=$(cat "$(node_folder "$1")/launcher" 2>/dev/null) && [ "$recorded" = "$(identity "${recorded%% *}")" ] &&
    echo "${recorded%% *}"
}

# Print the pid of a node's first process; fail if the node is off.
node_pid() {
  local launcher
  launcher=$(launcher_pid "$1") && pgrep --parent "$launcher"
}

is_on() { node_pid "$1" >/dev/null; }
on_switch() { nsenter --target "$(node_pid 0)" --net "$@"; }
node_ctr() { ctr --address "/proc/$(node_pid "$1")/root/run/containerd/containerd.sock" --namespace k8s.io "${@:2}"; }

# await_stage NODE FILE: wait until the booting node has created that file.
await_stage() {
  local folder deadline=$((SECONDS + 180))
  folder=$(node_folder "$1")
  until [ -e "$folder/boot/$2" ]; do
    if ! launcher_pid "$1" >/dev/null || [ $SECONDS -gt $deadline ]; then
      tail -n 8 "$folder"/log/*.log >&2
      die "node $1 did not start; the ends of its logs are above."
    fi
    sleep 0.1
  done
}

# boot_node NODE GPUS
boot_node() {
  local folder programs
  folder=$(node_folder "$1")
  programs=$("$ROOT/scripts/tool" kubernetes)
  rm -rf "$folder/boot"
  mkdir -p "$folder"/{boot,cni,lib,log}
  make_cgroups "$NAME-$1"
  setsid env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    unshare --net --mount --pid --uts --fork --kill-child --mount-proc \
    "$ROOT/scripts/cluster.d/node" "$1" "$2" "$STATE" "$programs" "$CACHE/images/overlay" "/$NAME-$1" \
    </dev/null >>"$folder/log/node.log" 2>&1 &
  identity $! >"$folder/launcher"
  disown
  await_stage "$1" containerd
  if [ "$1" != 0 ]; then
    # The cable of its last boot lasts until the kernel has cleared that network namespace away.
    on_switch ip link delete "cable$1" 2>/dev/null || true
    on_switch ip link add "cable$1" up master switch type veth peer name eth0 netns "$(node_pid "$1")"
  fi
  load_images "$1"
  touch "$folder/boot/equipped"
  await_stage "$1" ready
}

# When the first process of a PID namespace dies, the kernel ends the others, and their mounts and links go too.
kill_node() {
  local pid deadline=$((SECONDS + 60))
  pid=$(node_pid "$1") || return 0
  kill -KILL "$pid"
  while is_on "$1"; do
    [ $SECONDS -le $deadline ] || die "process $pid, node $1, has not ended."
    sleep 0.1
  done
}

delete_node() {
  local hierarchy
  kill_node "$1"
  for hierarchy in $(cgroup_hierarchies); do
    [ ! -d "$hierarchy/$NAME-$1" ] || find "$hierarchy/$NAME-$1" -depth -type d -delete || true
  done
  rm -rf --one-file-system "$(node_folder "$1")"
}

# Both ends stay up, so packets vanish and no sender is told.
cut_cable() { on_switch ip link set "cable$1" nomaster; }

# node_command ACTION NODE [GPUS]
node_command() {
  [[ $2 =~ ^[1-9][0-9]?$ ]] || die "a further node has a number from 1 to 99, not $2."
  [[ ${3:-0} =~ ^[0-9]+$ ]] || die "$3 is not a number of GPUs."
  require_cluster
  case $1:$# in
    cut:2 | mend:2 | isolate:2) is_on "$2" || die "node $2 is off." ;;
  esac
  case $1:$# in
    on:[23])
      ! is_on "$2" || die "node $2 is already on."
      boot_node "$2" "${3:-0}"
      ;;
    off:2)
      # The cable goes first, or the kernel would close the node's connections in good order.
      if is_on "$2"; then cut_cable "$2"; fi
      kill_node "$2"
      ;;
    cut:2) cut_cable "$2" ;;
    isolate:2) on_switch bridge link set dev "cable$2" isolated on ;;
    mend:2)
      on_switch ip link set "cable$2" master switch
      on_switch bridge link set dev "cable$2" isolated off
      ;;
    remove:2)
      delete_node "$2"
      (cluster_exec kubectl delete node "node-$2" --ignore-not-found)
      ;;
    *) usage ;;
  esac
}

cgroup_hierarchies() { findmnt --raw --noheadings --types cgroup,cgroup2 --output TARGET | grep ^/sys/fs/cgroup; }

# A kubelet deletes the pods' cgroups that it does not know, so each gets a subtree to itself.
make_cgroups() {
  local hierarchy controller setting
  for hierarchy in $(cgroup_hierarchies); do
    mkdir -p "$hierarchy/$1"
    if [ -e "$hierarchy/cpuset.cpus" ] && [ ! -e "$hierarchy/cgroup.controllers" ]; then
      # Under cgroup v1 a new cpuset is empty.
      for setting in cpuset.cpus cpuset.mems; do cat "$hierarchy/$setting" >"$hierarchy/$1/$setting"; done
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
