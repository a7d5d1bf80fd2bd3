{{- $name := include "oarlock.name" . }}
{{- range $component := list "api" "operator" "trainer" }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "oarlock.metadata" (list $ $component) | nindent 2 }}
  {{- with (get $.Values $component).serviceAccountAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "oarlock.metadata" (list . "operator") | nindent 2 }}
rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [create, list, watch, delete]}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services], verbs: [create, get, list, delete]}
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
  - {apiGroups: [""], resources: [events], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "oarlock.metadata" (list . "operator") | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-operator}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}-operator, namespace: {{ quote .Release.Namespace }}}
{{- /* The namespace is in the name, because releases in different namespaces may share a name. */}}
{{- $clusterName := printf "%s-operator.%s" $name .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $clusterName }}
  labels:
    {{- include "oarlock.labels" (list . "operator") | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $clusterName }}
  labels:
    {{- include "oarlock.labels" (list . "operator") | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $clusterName }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}-operator, namespace: {{ quote .Release.Namespace }}}
