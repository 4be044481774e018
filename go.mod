module github.com/max2048/max2048

go 1.23.0

require (
	golang.org/x/sys v0.35.0
	pgregory.net/rapid v1.3.0
)

require go.uber.org/goleak v1.3.0
