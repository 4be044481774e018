# Wrong: the crash lies many frames below its own last line.
import copy
nested = []
for _ in range(5000):
    nested = [nested]
input()
copy.deepcopy(nested)
