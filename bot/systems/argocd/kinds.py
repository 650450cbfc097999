"""Argo CD's kinds."""

from bot.core.ref import Kind

_GROUP = "argoproj.io"
APPLICATION = Kind(_GROUP, "v1alpha1", "Application", "applications", short_names=("app", "apps"))
APPLICATION_SET = Kind(_GROUP, "v1alpha1", "ApplicationSet", "applicationsets", short_names=("appset", "appsets"))
PROJECT = Kind(_GROUP, "v1alpha1", "AppProject", "appprojects", short_names=("appproj", "appprojs"))
NAMESPACES = ("argocd", "openshift-gitops")
