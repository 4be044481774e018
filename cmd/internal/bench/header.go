package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
)

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	field := func(name string) string {
		if found := regexp.MustCompile(`(?m)^` + name + `\s*: (.*)$`).FindSubmatch(info); found != nil {
			return string(found[1])
		}
		return ""
	}
	if name := field("model name"); name != "" { // which a virtual machine may cut short
		return fmt.Sprintf("%s (family %s, model %s)", name, field("cpu family"), field("model"))
	}
	if name, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	return "an unknown " + runtime.GOARCH
}

// commit returns the one that this program was built from. `go run` stamps none into
// the binary, but has only just built it; so then git is asked, in the source's folder.
func commit() string {
	stamp := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			stamp[setting.Key] = setting.Value
		}
	}
	_, source, _, _ := runtime.Caller(0)
	program, _ := os.Executable()
	return commitOf(stamp, program, filepath.Dir(source))
}

func commitOf(stamp map[string]string, program, sourceFolder string) string {
	hash, changed := stamp["vcs.revision"], stamp["vcs.modified"] == "true"
	if hash == "" && strings.Contains(program, "go-build") {
		head, _ := exec.Command("git", "-C", sourceFolder, "rev-parse", "HEAD").Output()
		hash = strings.TrimSpace(string(head))
		changed = exec.Command("git", "-C", sourceFolder, "diff", "--quiet", "HEAD", "--", ":/*.go", ":/*.s").Run() != nil
	}
	switch {
	case len(hash) < shortHash:
		return "unknown"
	case changed:
		return hash[:shortHash] + " with changes"
	}
	return hash[:shortHash]
}

const shortHash = 7

// Header says where and what was measured.
func (p Plan) Header() string {
	return fmt.Sprintf("- CPU: %s, %d cores; kernel: %s\n", cpuName(), runtime.NumCPU(), p.Kernels[0]) +
		fmt.Sprintf("- Go: %s %s/%s; commit: %s; seed: %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, commit(), p.Seed) +
		fmt.Sprintf("- Command: `%s`\n\n", p.Command)
}
