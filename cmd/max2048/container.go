//go:build go1.25

// The default of --jobs is GOMAXPROCS. As go.mod names Go 1.23, that would ignore a container's
// CPU limit without this setting, which compilers before Go 1.25 refuse.
//go:debug containermaxprocs=1

package main
