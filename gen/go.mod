module github.com/max2048/max2048/gen

go 1.26.0

require (
	github.com/mmcloughlin/avo v0.6.0
	pgregory.net/rapid v1.3.0
)

require golang.org/x/sys v0.50.0 // indirect

require (
	github.com/max2048/max2048 v0.0.0
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace github.com/max2048/max2048 => ../
