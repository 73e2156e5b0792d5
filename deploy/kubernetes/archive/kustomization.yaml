# Adds PostgreSQL, as the archive of finished games. It needs the Secret seti-archive: see
# docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - postgres.yaml
patches:
  - path: replicas.yaml
