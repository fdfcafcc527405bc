import os

# Saved outputs have no progress bars, so the notebooks that are compared with them must have none.
os.environ["TQDM_DISABLE"] = "1"
