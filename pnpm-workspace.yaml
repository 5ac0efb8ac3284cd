packages:
  - packages/*
# No dependency needs its install script: esbuild's binary comes as a package.
ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - msgpackr-extract
