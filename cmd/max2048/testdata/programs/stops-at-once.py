# Wrong: it crashes before it reads anything.
directions = []
first = directions[0]
n = int(input())
