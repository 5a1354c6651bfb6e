package stage

// ChartSamples is the length of a Strip.
const ChartSamples = 120

// A Strip says whether something was so at each of the last samples, oldest first.
type Strip [ChartSamples]bool

// Add drops the oldest sample.
func (s *Strip) Add(sample bool) {
	copy(s[:], s[1:])
	s[ChartSamples-1] = sample
}

// Charts are the last seconds of a scene with monks.
type Charts struct {
	Lever Strip
	Rings [4]Strip // by monk
}
