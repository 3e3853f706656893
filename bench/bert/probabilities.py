"""Print, as JSON, the class probabilities that transformers gets from a checkpoint.

Usage: probabilities.py FOLDER TEXT...
"""

import json
import sys

from peer import Peer

if __name__ == "__main__":
    print(json.dumps(Peer(sys.argv[1]).logits(sys.argv[2:]).softmax(-1).tolist()))
