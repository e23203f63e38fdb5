package analysis

import (
	"context"

	"github.com/novarec/novarec/internal/cause/search"
)

// SearchWith searches for a client's causes with an allowance of the test's choice.
func (r *Result) SearchWith(ctx context.Context, c *Client, work search.Work) {
	(&analysis{Result: r, ctx: ctx}).searchClient(ctx, c, search.Options{Work: work})
}
