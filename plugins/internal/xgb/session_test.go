package xgb

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFullGPUNamesTheWayOut(t *testing.T) {
	// The words are those of ThrowOOMError, in XGBoost's src/common/device_vector.cu.
	assert.ErrorContains(t, failure("Memory allocation error on worker 0: std::bad_alloc\n- Free memory: 2.6GB"), "--device cpu")
	assert.EqualError(t, failure("Invalid Parameter"), "XGBoost: Invalid Parameter")
}
