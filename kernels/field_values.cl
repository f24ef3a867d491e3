// From distances to the values of a field, for every kernel that makes one.

HELPER void store_value(__global uchar* row, int x, int value, int value_bytes) {
    if (value_bytes == 1) {
        row[x] = (uchar)value;
    } else {
        row[2 * x] = (uchar)(value >> 8);
        row[2 * x + 1] = (uchar)value;
    }
}

// `thresholds[v]` is the least squared distance that gives the value v, and ends with one that none reaches. The
// float is only a first guess, so its rounding does not matter. A square of INT_MAX means that there is no border.
HELPER int field_value(int square, __global const uint* thresholds, FieldParameters p) {
    const int top = p.value_bytes == 1 ? 255 : 65535;
    if (square == INT_MAX) return top;
    int value = (int)min(sqrt((float)square) * ((float)top / (float)p.radius) + 0.5F, (float)top);
    while ((uint)square < thresholds[value]) --value;
    while ((uint)square >= thresholds[value + 1]) ++value;
    return value;
}
