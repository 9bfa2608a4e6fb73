name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged # some tests mount a read-only disk in a namespace of their own
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
