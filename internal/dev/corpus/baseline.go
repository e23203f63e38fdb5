package corpus

// Baseline lists the CPU time that the game's engine takes to check a file. A
// yardstick is the CPU time that md5sum takes for 1 GiB on the same machine.
var Baseline = []struct {
	Path       string
	Yardsticks float64
}{
	{"matches/determinism-10000.novaplay", 0.355},
	{"matches/ai-1.novaplay", 0.702},
	{"matches/ai-2.novaplay", 0.627},
	{"matches/ai-3.novaplay", 0.623},
	{"matches/chaos-01.novaplay", 2.710},
	{"matches/battle-600.novaplay", 6.958},
	{"relay/soak-10000.novarec", 1.135},
}
