package scenario

import "errors"

func (s *stage) restore() error { return errors.New("saving is not built yet") }
