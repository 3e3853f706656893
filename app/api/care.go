package api

import (
	"cmp"
	"context"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/notice"
)

// BackupRequest names the folder for a backup.
type BackupRequest struct {
	Dir string `json:"dir,omitempty" doc:"By default ~/Tidings/backups"`
}

func registerCare(api huma.API, s *service.Service) {
	post(api, "care/clean", s.Clean)
	post(api, "care/backup", func(ctx context.Context, r BackupRequest) (service.Backup, error) {
		dir, err := fullPath(cmp.Or(r.Dir, "~/Tidings/backups"))
		if err != nil {
			return service.Backup{}, err
		}
		return s.BackupInto(ctx, dir)
	})
}

// Waiting says what holds up a request that has not been answered yet, if anything.
type Waiting struct {
	Reason string `json:"reason,omitempty"`
}

// registerWaiting hears the notices of the operations added after it.
func registerWaiting(api huma.API) {
	var reasons sync.Map // by request
	api.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) {
		answering, answered := context.WithCancel(context.Background())
		defer answered()
		next(huma.WithContext(ctx, notice.To(ctx.Context(), func(text string) {
			reasons.Store(answering, text)
			context.AfterFunc(answering, func() { reasons.Delete(answering) })
		})))
	})
	get(api, "waiting", func(context.Context) (w Waiting, _ error) {
		for _, text := range reasons.Range {
			w.Reason = max(w.Reason, text.(string)) // any, but the same each time
		}
		return w, nil
	})
}
