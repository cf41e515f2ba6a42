name: transect-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.10
  - pip
  - pip:
      - jax==0.10.*
      - deepxde==1.15.*
