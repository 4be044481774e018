# Right on the first boards. It asks how long its input is, which works only for a file.
import os
numbers = os.read(0, os.fstat(0).st_size).split()
print(max(map(int, numbers[1:])))
