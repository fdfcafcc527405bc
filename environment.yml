name: coursekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - networkx>=3.2
  - numpy>=1.26
  - pandas>=2.2
  - pip
  - pip:
      - "--only-binary=:all:"
      - --editable .  # brings the smaller libraries too
