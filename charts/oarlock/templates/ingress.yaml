{{- if .Values.ingress.enabled }}
{{- /* A dataset's files can be gigabytes, and some requests are long polls. */}}
{{- $annotations := dict
  "nginx.ingress.kubernetes.io/proxy-body-size" "0"
  "nginx.ingress.kubernetes.io/proxy-request-buffering" "off"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "600" -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "oarlock.metadata" (list . "api") | nindent 2 }}
  annotations:
    {{- mergeOverwrite $annotations (.Values.ingress.annotations | default dict) | toYaml | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote $.Values.ingress.host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote .Values.ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "oarlock.name" . }}
                port: {name: http}
{{- end }}
