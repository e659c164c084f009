// One layer of water: a strip whose outline is two travelling waves, with ripples scrolling over it.
Shader "Gallery/Water" {
    Properties {
        _MainTex ("Ripples", 2D) = "black" {}
        _Crest ("Crest", Color) = (0.4, 0.8, 0.8, 1)
        _Deep ("Deep", Color) = (0, 0.2, 0.4, 1)
        _Foam ("Foam", Color) = (1, 0.9, 0.8, 1)
        _Amplitude ("Amplitude", Float) = 0.1
        _Wavenumber ("Radians per unit", Float) = 2
        _Phase ("Phase", Float) = 0
        _Speed ("Ripples' speed", Float) = 0.25
    }
    SubShader {
        Tags { "Queue" = "Transparent" "IgnoreProjector" = "True" "DisableBatching" = "True" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Gallery.cginc"
            #include "UndulaDeform.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Crest, _Deep;
            float3 _Foam;
            float _Amplitude, _Wavenumber, _Phase, _Speed;

            struct v2f {
                float4 pos : SV_POSITION;
                float4 color : COLOR;
                float3 uvAndShine : TEXCOORD0;
            };

            v2f vert(appdata_base v) {
                float3 up = float3(0, 0, 1), wavenumber = float3(_Wavenumber, 0, 0);
                float phase = CYCLES * UNDULA_TURN + _Phase;
                float3 position = UndulaWave(v.vertex.xyz, up, _Amplitude, wavenumber, phase, 0);
                position = UndulaWave(position, up, 0.3 * _Amplitude, 1.9 * wavenumber, 2 * phase + _Phase, 0);

                float underSun = exp(-0.45 * (position.x - 1.1) * (position.x - 1.1));
                v2f o;
                o.pos = UnityObjectToClipPos(position);
                o.color = lerp(_Deep, _Crest, v.texcoord.y);
                o.color.rgb = lerp(o.color.rgb, _Foam, 0.3 * underSun * v.texcoord.y);
                o.uvAndShine.xy = UndulaScroll(TRANSFORM_TEX(v.texcoord, _MainTex), float2(_Speed, 0), _Time.y);
                o.uvAndShine.z = v.texcoord.y * (0.3 + 0.7 * underSun);
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float foam = tex2D(_MainTex, i.uvAndShine.xy).r * i.uvAndShine.z;
                return float4(lerp(i.color.rgb, _Foam, foam), i.color.a);
            }
            ENDCG
        }
    }
}
