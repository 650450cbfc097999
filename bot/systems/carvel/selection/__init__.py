"""Why a PackageInstall finds no Package to install."""
