// The terms of microfacet and diffuse models. n is the normal, l points to the light, v to the eye,
// h halfway between those, and t and b along and across the grain.
#ifndef UNITY_BSDF_INCLUDED
#define UNITY_BSDF_INCLUDED
#include "UndulaSrp/Color.hlsl"

struct CBSDF { float3 diffR, specR, diffT, specT; };

#define UNDULA_FRESNEL(T) \
    T F_Schlick(T f0, float f90, float cosine) { return lerp(f0, f90, pow(1 - cosine, 5)); } \
    T F_Schlick(T f0, float cosine) { return F_Schlick(f0, 1, cosine); } \
    T F_Transm_Schlick(T f0, float f90, float cosine) { return 1 - F_Schlick(f0, f90, cosine); } \
    T F_Transm_Schlick(T f0, float cosine) { return 1 - F_Schlick(f0, cosine); } \
    T IorToFresnel0(T inside, T outside = 1) { return Sq((inside - outside) / (inside + outside)); } \
    T Fresnel0ToIor(T f0) { return (1 + sqrt(f0)) / (1 - sqrt(f0)); } \
    T ConvertF0ForAirInterfaceToF0ForClearCoat15(T f0) { return Sq((5 * sqrt(f0) - 1) / (5 - sqrt(f0))); }
UNDULA_FRESNEL(float)
UNDULA_FRESNEL(float3)
#define ConvertF0ForAirInterfaceToF0ForClearCoat15Fast ConvertF0ForAirInterfaceToF0ForClearCoat15

float F_FresnelDielectric(float ior, float cosine) {
    float g = sqrt(max(ior * ior + cosine * cosine - 1, 0)), sum = g + cosine, difference = g - cosine;
    return Sq(difference / sum) * (1 + Sq((sum * cosine - 1) / (difference * cosine + 1))) / 2;
}

// `absorbed` is the square of the index's imaginary part.
float3 F_FresnelConductor(float3 ior, float3 absorbed, float cosine) {
    float sine2 = 1 - cosine * cosine;
    float3 rest = ior * ior - absorbed - sine2, size = sqrt(rest * rest + 4 * ior * ior * absorbed);
    float3 mixed = cosine * sqrt(2 * (size + rest)), along = cosine * cosine * size + sine2 * sine2;
    float3 across = (size + cosine * cosine - mixed) / (size + cosine * cosine + mixed);
    return across * (1 + (along - mixed * sine2) / (along + mixed * sine2)) / 2;
}

float G_CookTorrance(float nh, float nv, float nl, float hv) { return min(1, 2 * nh * min(nv, nl) / hv); }
float V_Kelemen(float lh) { return 0.25 / max(lh * lh, FLT_EPS); }
float RoughnessToBlinnPhongSpecularExponent(float roughness) { return clamp(2 / Sq(roughness) - 2, FLT_EPS, 1 / FLT_EPS); }

// GGX, with Heitz's height-correlated Smith visibility.
float D_GGXNoPI(float nh, float roughness) { return SafeDiv(Sq(roughness), Sq(nh * nh * (Sq(roughness) - 1) + 1)); }
float D_GGX(float nh, float roughness) { return D_GGXNoPI(nh, roughness) / PI; }
float G_MaskingSmithGGX(float nv, float roughness) { return 2 / (1 + sqrt(1 + Sq(roughness) * (1 / Sq(nv) - 1))); }
float GetSmithJointGGXPartLambdaV(float nv, float roughness) { return sqrt(lerp(nv * nv, 1, Sq(roughness))); }
float V_SmithJointGGX(float nl, float nv, float roughness, float ofEye) {
    return 0.5 / max(nl * ofEye + nv * GetSmithJointGGXPartLambdaV(nl, roughness), FLT_MIN);
}
float V_SmithJointGGX(float nl, float nv, float roughness) {
    return V_SmithJointGGX(nl, nv, roughness, GetSmithJointGGXPartLambdaV(nv, roughness));
}
float V_SmithJointGGXApprox(float nl, float nv, float roughness) {
    return 0.5 / (nl * lerp(nv, 1, roughness) + nv * lerp(nl, 1, roughness));
}
float DV_SmithJointGGX(float nh, float nl, float nv, float roughness, float ofEye) {
    return D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness, ofEye);
}
float DV_SmithJointGGX(float nh, float nl, float nv, float roughness) {
    return D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness);
}

float D_GGXAnisoNoPI(float th, float bh, float nh, float along, float across) {
    return 1 / max(along * across * Sq(Length2(float3(th / along, bh / across, nh))), FLT_MIN);
}
float D_GGXAniso(float th, float bh, float nh, float along, float across) { return D_GGXAnisoNoPI(th, bh, nh, along, across) / PI; }
float GetSmithJointGGXAnisoPartLambdaV(float tv, float bv, float nv, float along, float across) {
    return length(float3(along * tv, across * bv, nv));
}
float V_SmithJointGGXAniso(float tv, float bv, float nv, float tl, float bl, float nl, float along, float across, float ofEye) {
    return 0.5 / max(nl * ofEye + nv * GetSmithJointGGXAnisoPartLambdaV(tl, bl, nl, along, across), FLT_MIN);
}
float V_SmithJointGGXAniso(float tv, float bv, float nv, float tl, float bl, float nl, float along, float across) {
    return V_SmithJointGGXAniso(tv, bv, nv, tl, bl, nl, along, across, GetSmithJointGGXAnisoPartLambdaV(tv, bv, nv, along, across));
}
float DV_SmithJointGGXAniso(float th, float bh, float nh, float nv, float tl, float bl, float nl, float along,
                            float across, float ofEye) {
    return D_GGXAniso(th, bh, nh, along, across) * V_SmithJointGGXAniso(0, 0, nv, tl, bl, nl, along, across, ofEye);
}
float DV_SmithJointGGXAniso(float th, float bh, float nh, float tv, float bv, float nv, float tl, float bl, float nl,
                            float along, float across) {
    return D_GGXAniso(th, bh, nh, along, across) * V_SmithJointGGXAniso(tv, bv, nv, tl, bl, nl, along, across);
}

float LambertNoPI() { return 1; }
float Lambert() { return INV_PI; }
// Burley's, scaled so that it gains no energy.
float DisneyDiffuseNoPI(float nv, float nl, float lv, float perceptual) {
    float grazing = 0.5 + perceptual * (1 + lv);
    return F_Schlick(1.0, grazing, nl) * F_Schlick(1.0, grazing, nv) / 1.03571;
}
float DisneyDiffuse(float nv, float nl, float lv, float perceptual) { return DisneyDiffuseNoPI(nv, nl, lv, perceptual) / PI; }

// Hammon, 2017.
float3 DiffuseGGXNoPI(float3 albedo, float nv, float nl, float nh, float lv, float roughness) {
    float facing = (1 + lv) / 2, ofRough = facing * (0.9 - 0.4 * facing) * (0.5 + nh) / nh;
    float ofSmooth = 1.05 * F_Transm_Schlick(0.0, nl) * F_Transm_Schlick(0.0, nv);
    return lerp(ofSmooth, ofRough, roughness) + albedo * (0.1159 * PI * roughness);
}
float3 DiffuseGGX(float3 albedo, float nv, float nl, float nh, float lv, float roughness) {
    return DiffuseGGXNoPI(albedo, nv, nl, nh, lv, roughness) / PI;
}

// Cloth: Estevez and Kulla's sheen, and Neubelt and Pettineo's visibility.
float D_CharlieNoPI(float nh, float roughness) { return (2 + 1 / roughness) * PositivePow(1 - nh * nh, 0.5 / roughness) / 2; }
float D_Charlie(float nh, float roughness) { return D_CharlieNoPI(nh, roughness) / PI; }
float undula_SheenFit(float cosine, float roughness) {
    float4 terms = lerp(float4(21.5473, 3.82987, 0.19823, -1.9776), float4(25.3245, 3.32435, 0.16801, -1.27393), Sq(1 - roughness));
    return terms.x / (1 + terms.y * PositivePow(cosine, terms.z)) + terms.w * cosine + lerp(-4.32054, -4.85967, Sq(1 - roughness));
}
float undula_SheenMasking(float cosine, float roughness) {
    return exp(cosine < 0.5 ? undula_SheenFit(cosine, roughness) : 2 * undula_SheenFit(0.5, roughness) - undula_SheenFit(1 - cosine, roughness));
}
float V_Charlie(float nl, float nv, float roughness) {
    return 1 / ((1 + undula_SheenMasking(nl, roughness) + undula_SheenMasking(nv, roughness)) * 4 * nl * nv);
}
float V_Ashikhmin(float nl, float nv) { return 1 / (4 * (nl + nv - nl * nv)); }
float FabricLambertNoPI(float roughness) { return 1 - roughness / 2; }
float FabricLambert(float roughness) { return FabricLambertNoPI(roughness) / PI; }

// Hair.
float3 ShiftTangent(float3 t, float3 n, float shift) { return normalize(t + n * shift); }
float3 D_KajiyaKay(float3 t, float3 h, float power) {
    float th = dot(t, h);
    return saturate(th + 1) * (power + 2) / TWO_PI * PositivePow(saturate(1 - th * th), power / 2);
}

#endif
