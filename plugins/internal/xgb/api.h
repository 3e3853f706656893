// The part of XGBoost's C API that Tidings calls. Its wheel has the library without the header.
#include <stdint.h>
#include <stdlib.h>

typedef void *handle;

const char *XGBGetLastError(void);
void XGBoostVersion(int *major, int *minor, int *patch);
int XGBSetGlobalConfig(const char *json);

int XGDMatrixCreateFromCSR(const char *starts, const char *columns, const char *values, uint64_t width, const char *json, handle *out);
int XGDMatrixSetInfoFromInterface(handle matrix, const char *field, const char *array);
int XGDMatrixFree(handle matrix);

int XGBoosterCreate(const handle cached[], uint64_t count, handle *out);
int XGBoosterFree(handle booster);
int XGBoosterSetParam(handle booster, const char *name, const char *value);
int XGBoosterSaveJsonConfig(handle booster, uint64_t *length, const char **json);
int XGBoosterUpdateOneIter(handle booster, int round, handle train);
int XGBoosterEvalOneIter(handle booster, int round, handle matrices[], const char *names[], uint64_t count, const char **result);
int XGBoosterSlice(handle booster, int begin, int end, int step, handle *out);
int XGBoosterSaveModelToBuffer(handle booster, const char *json, uint64_t *length, const char **model);
int XGBoosterLoadModelFromBuffer(handle booster, const void *model, uint64_t length);
int XGBoosterPredictFromDMatrix(handle booster, handle matrix, const char *json, const uint64_t **shape, uint64_t *dimensions, const float **values);
int XGBoosterFeatureScore(handle booster, const char *json, uint64_t *count, const char ***names, uint64_t *dimensions, const uint64_t **shape, const float **scores);
