package xgb

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
)

// deepest is above any depth that a plugin allows. XGBoost recurses down a tree.
const deepest = 100

// IsSound reports whether the model is plain trees with one output, on rows of that width. XGBoost
// follows a model's indices unchecked, so one from someone else could reach any memory.
func (m Model) IsSound(width int) bool {
	var root any                                                        // not a struct, whose keys would match in any case
	if bytes.ContainsRune(m, '\\') || json.Unmarshal(m, &root) != nil { // XGBoost reads escapes differently
		return false
	}
	sizes, booster := field(root, "learner", "learner_model_param"), field(root, "learner", "gradient_booster")
	model := field(booster, "model")
	trees, _ := field(model, "trees").([]any)
	outputs, rounds := integers(model, "tree_info"), integers(model, "iteration_indptr")
	if field(booster, "name") != "gbtree" || field(sizes, "num_feature") != strconv.Itoa(width) || field(sizes, "num_class") != "0" ||
		field(sizes, "num_target") != "1" || field(model, "gbtree_model_param", "num_trees") != strconv.Itoa(len(trees)) ||
		len(outputs) != len(trees) || len(rounds) != len(trees)+1 || rounds[0] != 0 || len(integers(field(model, "cats"), "enc")) > 0 {
		return false
	}
	for i, tree := range trees {
		if outputs[i] != 0 || rounds[i+1] != i+1 || field(tree, "id") != float64(i) || !isSoundTree(tree, width) {
			return false
		}
	}
	return true
}

func isSoundTree(tree any, width int) bool {
	left, right, parents := integers(tree, "left_children"), integers(tree, "right_children"), integers(tree, "parents")
	columns, kinds, nodes := integers(tree, "split_indices"), integers(tree, "split_type"), len(left)
	if nodes == 0 || len(right) != nodes || len(parents) != nodes || len(columns) != nodes || len(kinds) != nodes ||
		field(tree, "tree_param", "num_nodes") != strconv.Itoa(nodes) || field(tree, "tree_param", "size_leaf_vector") != "1" ||
		slices.Min(kinds) != 0 || slices.Max(kinds) != 0 || len(integers(tree, "categories_nodes")) > 0 ||
		slices.Min(columns) < 0 || slices.Max(columns) >= width {
		return false
	}
	depths := make([]int, nodes)
	for node, child := range left {
		if node > 0 && depths[node] == 0 || depths[node] > deepest {
			return false
		}
		if child == -1 && right[node] == -1 {
			continue
		}
		if child <= node || child >= nodes-1 || right[node] != child+1 || parents[child] != node || parents[child+1] != node {
			return false
		}
		depths[child], depths[child+1] = depths[node]+1, depths[node]+1
	}
	return true
}

// field returns what lies under some keys of decoded JSON, or nil.
func field(value any, keys ...string) any {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// integers returns a list's elements, with -2, which is no index, for any that is not a whole number.
func integers(object any, key string) (values []int) {
	list, _ := field(object, key).([]any)
	for _, element := range list {
		number, ok := element.(float64)
		if !ok || number != float64(int32(number)) {
			number = -2
		}
		values = append(values, int(number))
	}
	return values
}
