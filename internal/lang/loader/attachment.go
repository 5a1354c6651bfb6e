package loader

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

func (s *Scope) decorator(n *document.Node) (bt.Decorator, bool) {
	report := s.load.Report
	if report.Full() {
		return bt.Decorator{}, false
	}
	if s.isDisabled(n, bt.KindDecorator) {
		return bt.NewDecorator(nil).At(n.Origin()).Disabled(), true
	}
	it := s.item(n, bt.KindDecorator)
	impl, ok := s.implementation(it)
	d, ready := impl.(bt.Decorator)
	if ok && !ready {
		d = bt.NewDecorator(impl)
	}
	if not, _ := report.Bool(it.fields["not"], "not"); not && ok {
		d = d.Not()
	}
	if mode := it.fields["aborts"]; mode != nil {
		if i, known := report.Choice(mode, "aborts", catalogue.AbortNames...); known && ok {
			d = d.Aborts(catalogue.AbortModes[i])
		} else {
			ok = false
		}
	}
	if notify := it.fields["notify"]; notify != nil {
		i, known := report.Choice(notify, "notify", "result-change", "value-change")
		if i == 1 && ok {
			d = d.OnValueChange()
		}
		if i == 0 && known && ok {
			s.warnOfIdleNotify(it)
		}
	}
	if ok {
		s.noteInterval(it)
	}
	if ok && !it.typ.HasProperty("interval") {
		if interval, given := s.serviceTime(it, "interval"); given {
			d = d.Interval(interval)
		}
	}
	if !ok {
		s.broken[n.Origin()] = true
		return d, false
	}
	if it.name != "" {
		d = d.Named(it.name)
	}
	return d.At(it.origin()), true
}

func (s *Scope) service(n *document.Node) (bt.Service, bool) {
	if s.load.Report.Full() {
		return bt.Service{}, false
	}
	if s.isDisabled(n, bt.KindService) {
		return bt.NewService(nil).Disabled(), true
	}
	it := s.item(n, bt.KindService)
	impl, ok := s.implementation(it)
	service, ready := impl.(bt.Service)
	if ok && !ready {
		service = bt.NewService(impl)
	}
	if interval, given := s.serviceTime(it, "interval"); given && ok {
		service = service.Interval(interval)
	}
	if deviation, given := s.serviceTime(it, "deviation"); given && ok {
		service = service.Deviation(deviation)
	}
	if every, _ := s.load.Report.Bool(it.fields["every-entry"], "every-entry"); every && ok {
		service = service.EveryEntry()
	}
	if !ok {
		s.broken[n.Origin()] = true
		return service, false
	}
	if it.name != "" {
		service = service.Named(it.name)
	}
	return service.At(it.origin()), true
}

func (s *Scope) serviceTime(it *item, name string) (time.Duration, bool) {
	if it.fields[name] == nil {
		return 0, false
	}
	value, ok := s.Constant(it.fields[name], catalogue.KeyType{Go: catalogue.DurationType}, name)
	d, _ := value.(time.Duration)
	return d, ok
}
